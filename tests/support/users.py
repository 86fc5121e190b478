"""Signed-in users, for a system that runs with `jwt_secret=JWT_SECRET`."""

import time

import jwt

JWT_SECRET = "a-secret-that-only-the-tests-know"


def token_of(user, key=JWT_SECRET, algorithm="HS256", headers=None, **claims):
    claims = {"sub": user, "exp": time.time() + 3600, **claims}
    given = {name: value for name, value in claims.items() if value is not None}
    return jwt.encode(given, key, algorithm, headers)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def signed_in(user):
    return bearer(token_of(user))
