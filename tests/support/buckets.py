"""A real S3 server behind a Website, which records its requests and can fail in its place."""

import http.client
from urllib.parse import urlsplit

from obstore.store import S3Store

from tests.support.websites import Answer


class WatchedBucket:
    def __init__(self, bucket, site):
        self._server = urlsplit(bucket.endpoint).netloc
        self.name = bucket.bucket
        self.store = S3Store(
            bucket.bucket,
            endpoint=bucket.endpoint,
            access_key_id=bucket.access_key,
            secret_access_key=bucket.secret_key,
            client_options={"allow_http": True},
        )
        self.settings = {
            "s3_endpoint_url": site.url,
            "s3_access_key_id": bucket.access_key,
            "s3_secret_access_key": bucket.secret_key,
        }
        site.fallback = self._forward

    def _forward(self, request):
        connection = http.client.HTTPConnection(self._server)
        # The Host header goes on as it came, since the signature covers it.
        connection.request(request.method, request.target, headers=request.headers)
        reply = connection.getresponse()
        kept = {name: reply.headers[name] for name in ("ETag", "Last-Modified")}
        answer = Answer(reply.read(), reply.status, {k: v for k, v in kept.items() if v})
        connection.close()
        return answer
