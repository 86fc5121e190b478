import pytest

from tests.support.system import ADMIN_TOKEN


@pytest.fixture
def open_console(console_system, visit):
    """Open a screen, signed in. Each test module has its own `console_system`."""

    async def open_at(screen, **options):
        page = await visit(f"{console_system.url}/console#token={ADMIN_TOKEN}", **options)
        await page.get_by_role("navigation").wait_for()
        await page.goto(f"{console_system.url}/console#/{screen}")
        return page

    return open_at
