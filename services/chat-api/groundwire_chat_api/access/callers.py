"""Who is calling: the admin, a signed-in user, or nobody in particular."""

import secrets
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(frozen=True)
class Caller:
    user_id: str | None = None
    is_admin: bool = False


async def _caller(request: Request, bearer: _Bearer) -> Caller:
    token: str | None = request.app.state.admin_token
    given = bearer.credentials if bearer else ""
    return Caller(is_admin=bool(token and secrets.compare_digest(given.encode(), token.encode())))


GivenCaller = Annotated[Caller, Depends(_caller)]


async def require_admin(caller: GivenCaller) -> None:
    """A router's dependency: `APIRouter(dependencies=[Depends(require_admin)])`."""
    if not caller.is_admin:
        raise HTTPException(401, "This needs the admin token.", {"WWW-Authenticate": "Bearer"})
