"""A cast outlives a kill, however the bot was installed."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tools.soak import durik
from tools.soak.rig import card_for, rigged

ROOT = Path(__file__).parents[2]
PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
GIT = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com")


def call(*command, cwd=None):
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def copy_of_tracked_files(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git, and a clone")
    for name in call("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def wheel(source):
    call(*PIP, "wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    (built,) = (source / "dist").glob("*.whl")
    return built


def git_url(source):
    call(*GIT, "init", cwd=source)
    call(*GIT, "add", ".", cwd=source)
    call(*GIT, "commit", "--no-gpg-sign", "--no-verify", "--message", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[None, wheel, git_url], ids=["checkout", "wheel", "git URL"])
def command(request, tmp_path):
    if request.param is None:
        return None
    package = request.param(copy_of_tracked_files(tmp_path / "source"))
    environment = tmp_path / "venv"
    # Filled by the pip that is already here, which saves installing another.
    venv.create(environment, symlinks=sys.platform != "win32")
    pins = ROOT / "constraints.txt"
    call(*PIP, "--python", environment, "install", "--no-compile", "--constraint", pins, package)
    return [environment / PROGRAMS / "spellpoints"]


async def test_a_cast_and_its_buttons_outlive_a_kill(command):
    async with rigged(command) as rig:
        player, gm = rig.discord.member(), rig.discord.member(user=2, manager=True)
        created = await card_for(await player.send_slash("caster create", **durik.SHEET))
        assert "104/104 SP" in created.text
        cast = await card_for(await player.send_slash("cast", spell="Flame Strike"))
        assert "79/104 SP" in cast.text

        await rig.bot.kill()
        await rig.bot.start()

        assert "79/104 SP" in (await player.slash("sp")).text
        struck = await card_for(await gm.send_click(cast, "Struck"))
        assert "Durik is struck while casting Flame Strike" in struck.text
        await card_for(await gm.send_click(struck, "Undo"))
        assert "104/104 SP" in (await card_for(await player.send_click(cast, "Undo"))).text
        assert rig.discord.application.syncs == 1
