"""Playing 10,000 well: the solver, hints, bots and reviews. NumPy, and nothing of Django.

Inside this package points are counted in steps of 50, so that they can index arrays.
"""
