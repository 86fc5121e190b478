from tests.support.syncs import new_source, other_site, site  # noqa: F401
