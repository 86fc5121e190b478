"""Sanity's query API and Vercel Blob, as they are documented, each on a Website."""

import json
import re
from urllib.parse import quote

from tests.support.websites import Answer


def as_json(value, status=200):
    return Answer(json.dumps(value), status, {"Content-Type": "application/json"})


class VercelBlob:
    """A private store, or a public one if its files are served by another site."""

    token = "vercel_blob_rw_store_secret"
    page_size = 40

    def __init__(self, site, cdn=None):
        self.site, self.files = site, cdn or site
        self.settings = {"blob_token": self.token, "blob_api_url": f"{site.url}/api/blob"}
        self.blobs = {}
        site.routes["/api/blob"] = self._list

    def put(self, pathname, text):
        self.files.serve(f"/{pathname}", text, "application/octet-stream")
        url = f"{self.files.url}/{quote(pathname)}"
        answer = self.files.routes[f"/{pathname}"]
        if self.files is self.site:
            self.site.routes[f"/{pathname}"] = lambda request: self._refusal(request) or answer
        self.blobs[pathname] = {
            "url": url,
            "downloadUrl": f"{url}?download=1",
            "pathname": pathname,
            "size": len(answer.body),
            "uploadedAt": "2026-01-02T03:04:05.000Z",
            "etag": answer.headers["ETag"],
        }

    def _refusal(self, request):
        if request.headers.get("authorization") != f"Bearer {self.token}":
            return as_json({"error": {"code": "forbidden", "message": "Access denied"}}, 403)
        return None

    def _list(self, request):
        assert request.headers["x-api-version"] == "12"
        prefix, cursor = request.query.get("prefix", ""), request.query.get("cursor", "")
        names = sorted(name for name in self.blobs if name.startswith(prefix) and name > cursor)
        page, has_more = names[: self.page_size], len(names) > self.page_size
        listing = {"blobs": [self.blobs[name] for name in page], "hasMore": has_more}
        more = {"cursor": page[-1]} if has_more else {}
        return self._refusal(request) or as_json(listing | more)


class Sanity:
    """A private dataset. Of GROQ it knows a filter on `_type`, a projection, and paging by id."""

    token = "sanity-secret"
    _PAGE = re.compile(
        r'\(\*\[_type == "(?P<type>\w+)"\](?:\{(?P<fields>[\w, ]+)\})?(?: *//.*)?\s*\)'
        r"(?P<after>\[_id > \$last\])? \| order\(_id\) \[0\.\.\.(?P<size>\d+)\]"
    )

    def __init__(self, site):
        self.settings = {"sanity_token": self.token, "sanity_api_url": site.url + "/{project_id}"}
        self.config = {"project_id": "abc", "dataset": "production", "query": '*[_type == "guide"]'}
        self.documents = {}
        site.routes["/abc/data/query/production"] = self._query

    def put(self, id, **fields):
        self.documents[id] = dict(sorted({"_id": id, "_type": "guide", **fields}.items()))

    def _query(self, request):
        if request.method == "POST":
            query, parameters = map(json.loads(request.body).get, ["query", "params"])
        else:
            query = request.query["query"]
            parameters = {k[1:]: json.loads(v) for k, v in request.query.items() if k[0] == "$"}
        may_read = request.headers.get("authorization") == f"Bearer {self.token}"
        is_raw = request.query.get("perspective") != "published"
        ids = [id for id in sorted(self.documents) if may_read and (is_raw or "drafts." not in id)]
        if query == "*[0]._id":
            return as_json({"result": next(iter(ids), None)})
        if not (asked := self._PAGE.fullmatch(query)):
            error = {"type": "queryParseError", "description": "expected ']' following expression"}
            return as_json({"error": error}, 400)
        found = [self.documents[id] for id in ids if self.documents[id]["_type"] == asked["type"]]
        if asked["fields"]:
            found = [{name: d.get(name) for name in asked["fields"].split(", ")} for d in found]
        if asked["after"]:
            found = [d for d in found if d.get("_id", "") > parameters["last"]]
        return as_json({"query": query, "ms": 1, "result": found[: int(asked["size"])]})


def block(*children, style="normal", **fields):
    """A block of Portable Text. A child is a text, or a text and its marks."""
    spans = [[child] if isinstance(child, str) else child for child in children]
    children = [{"_type": "span", "text": text, "marks": marks} for text, *marks in spans]
    return {"_type": "block", "style": style, "children": children, "markDefs": [], **fields}
