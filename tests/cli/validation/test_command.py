import json
import shutil
import socket
from xml.etree import ElementTree

from selectolax.lexbor import LexborHTMLParser

from tests.support.shared_data import REPOSITORY

SUITE = REPOSITORY / "examples" / "handbook-suite.yaml"
MARKUP = "<img src=x onerror=alert(1)> [red]"


def test_the_example_suite_gates_an_edit_that_loses_an_answer(groundwire, tmp_path):
    site = shutil.copytree(REPOSITORY / "examples/handbook/docs", tmp_path / "site/docs").parent
    shutil.copy(REPOSITORY / "examples/handbook/docusaurus.config.js", site)
    groundwire.run("ingest", site)
    good = groundwire.json("validate", SUITE, "--save")
    assert good["metrics"].keys() == {"ndcg@10", "recall@5", "mrr", "pass_rate"}
    (tmp_path / "main.json").write_text(json.dumps(good))

    battery = site / "docs/01-hardware/01-battery.mdx"
    battery.write_text(battery.read_text().replace("## Charging", f"## Charging `{MARKUP}`"))
    groundwire.run("ingest", site)
    gate = ["--min", "mrr=0.1", "--baseline", "main.json"]
    reports = ["--junit", "out/junit.xml", "--html", "out/report.html"]
    printed = groundwire.run("validate", "handbook", *gate, *reports, exit_code=1).stdout

    assert "pass thresholds: mrr ≥ 0.1" in printed
    assert "pass_rate fell from 1.000 to 0.889" in printed
    junit = ElementTree.parse(tmp_path / "out/junit.xml").getroot()
    baseline, query = junit.findall(".//testcase[failure]")
    assert (junit.get("tests"), junit.get("failures")) == ("14", "2")
    assert baseline.get("name") == "baseline"
    assert query.get("name").startswith("charging-time")
    assert MARKUP in query[0].get("message")
    page = LexborHTMLParser((tmp_path / "out/report.html").read_text())
    assert len(page.css("svg")) == 3
    assert MARKUP in page.css_first("summary").text()
    assert not page.css("img, script, link")


def test_with_no_suite_it_probes_the_index_and_its_links(groundwire, tmp_path):
    (tmp_path / "fees.md").write_text("# Fees\n\nThe visa fee is 185 USD.")
    groundwire.run("ingest", "fees.md")

    run = groundwire.json("validate", "--links")

    assert [check["name"] for check in run["checks"][3:]] == ["orphans", "self-match", "links"]


def test_a_qdrant_that_is_down_fails_the_gate_and_replaces_the_last_report(groundwire, tmp_path):
    (tmp_path / "junit.xml").write_text("<testsuites/>")
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        groundwire.environment["QDRANT_URL"] = f"http://127.0.0.1:{reserved.getsockname()[1]}"
        reports = ["--junit", "junit.xml", "--html", "report.html"]
        printed = groundwire.run("validate", SUITE, *reports, exit_code=1).stdout

    assert "FAIL connection" in printed
    [failed] = ElementTree.parse(tmp_path / "junit.xml").findall(".//testcase[failure]")
    assert failed.get("name") == "connection"
