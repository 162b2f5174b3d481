import signal
import subprocess
import sys

import aiohttp
import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't signal one child process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
async def test_it_serves_its_page_then_stops_and_leaves_nothing(demo, stop):
    async with aiohttp.request("GET", demo.url) as response:
        assert "Viewing as" in await response.text()
    assert list(demo.temporary_folder.rglob("*.db"))

    demo.process.send_signal(stop)

    assert await demo.ending() == (0, "")
    assert not list(demo.temporary_folder.iterdir())


def test_without_its_packages_it_says_how_to_get_them():
    hiding = "import sys; sys.modules['simcord'] = None; from bot.__main__ import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", hiding, "demo", "--no-browser"],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 1
    assert "python3 run.py demo" in result.stderr
    assert "Traceback" not in result.stderr
