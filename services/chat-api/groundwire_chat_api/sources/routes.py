from fastapi import APIRouter, Depends

from groundwire_chat_api.access.callers import require_admin

router = APIRouter(tags=["sources"], dependencies=[Depends(require_admin)])
