"""The site's worker for tests that use Django's test database, which no other process can see."""

import pickle


def in_place(job, *, alone=False):
    """Run the job here, on copies, as the real worker would have them."""
    return _copy(_copy(job)())


def _copy(value):
    return pickle.loads(pickle.dumps(value))
