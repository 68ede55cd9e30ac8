import json

import psutil

from tests.support import command


def test_the_demo_crawls_learns_and_leaves_nothing_running(tmp_path):
    (tmp_path / "workers.py").write_text("raise SystemExit('the user has a workers.py')")
    result = command("demo", "--once", "--home", tmp_path, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "fictional" in result.stderr
    rows = {row["template"]: row for row in map(json.loads, result.stdout.splitlines())}
    assert rows["Y was sold to X"]["evidence"][0]["url"].startswith("http://127.0.0.1:")
    homes = [
        (p.info["environ"] or {}).get("ANCHORLINE_HOME") for p in psutil.process_iter(["environ"])
    ]
    assert str(tmp_path / "demo") not in homes
