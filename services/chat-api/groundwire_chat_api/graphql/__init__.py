"""The GraphQL API: a thin layer over the functions behind REST."""
