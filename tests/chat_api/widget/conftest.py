import pytest
import pytest_asyncio

from tests.chat_api.widget.pages import PAGES, Widget, open_site
from tests.support.system import MovableClock, open_system, settings_in


@pytest.fixture(scope="module")
def running_site():
    with open_site() as site:
        yield site


@pytest.fixture(scope="module")
def gateway_clock():
    return MovableClock()


@pytest.fixture(scope="module")
def gateway_settings():
    """Override this in a test module to change what `gateway` runs with."""
    return {}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def gateway(browser, running_site, gateway_clock, gateway_settings, tmp_path_factory):
    """A gateway that knows the site's pages."""
    folder = tmp_path_factory.mktemp("gateway")
    settings = settings_in(folder, cors_origins=[running_site.url], **gateway_settings)
    async with open_system(settings, clock=gateway_clock) as system:
        for name, markdown in PAGES.items():
            await system.add(name, markdown, url=f"{running_site.url}/{name}", tags=[name])
        yield system


@pytest.fixture
def site(running_site, gateway):
    running_site.reset()
    running_site.gateway_url = gateway.url
    return running_site


@pytest.fixture
def open_widget(site, visit):
    """Visit a page of the site as a new reader, and open the chat."""

    async def open_on(path="/", **options):
        widget = Widget(await visit(site.url + path, **options))
        await widget.launcher.click()
        return widget

    return open_on
