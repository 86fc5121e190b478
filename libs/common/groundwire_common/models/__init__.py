"""The embedding and reranking models, local or behind an endpoint."""
