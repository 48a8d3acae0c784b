"""The secrets in links. Only their hashes are stored."""

import hashlib


def hash_of_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
