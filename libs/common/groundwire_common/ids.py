"""Ids and hashes that derive from content and identity, so that a replay repeats them."""

import hashlib
import json
from uuid import UUID, uuid5

# Stored ids depend on this value.
_NAMESPACE = UUID("7b0f6c1e-52d4-4c0a-9a57-0d3e5a1c8f42")


def derived_id(kind: str, *identity: object) -> UUID:
    return uuid5(_NAMESPACE, json.dumps([kind, *map(str, identity)]))


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
