"""Two commands that an operator runs beside the services."""

import signal

from tests.support.processes import wait_for


def test_migrate_makes_the_schema_and_can_be_repeated(groundwire):
    first = groundwire.json("migrate")

    assert first["schema"]
    assert groundwire.json("migrate") == first


def test_status_watch_shows_a_change_as_it_happens(groundwire, tmp_path):
    groundwire.environment |= {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "120"}
    watcher, screen = groundwire.spawn("status", "--watch")
    wait_for(lambda: "0 indexed" in screen.read_text())
    (tmp_path / "fees.md").write_text("The tourist visa costs 185 USD.")

    groundwire.run("ingest", tmp_path / "fees.md")

    wait_for(lambda: "1 indexed" in screen.read_text())
    watcher.send_signal(signal.SIGINT)
    watcher.wait()
    assert "Traceback" not in screen.read_text()
