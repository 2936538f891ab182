"""openapi.json says what the server does."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from journal.models import JournalPage
from tests.api.bots import Bot, done
from tests.guidepost.limits.games import Game


def fuzz(server, folder, game, person, *options):
    bot = Bot(person)
    schema = done(bot.client.get("/api/v1/openapi.json"))
    body = schema["paths"]["/api/v1/campaigns/{campaign_id}/commands/"]["post"]["requestBody"]
    body["content"]["application/json"]["schema"] = {
        "$ref": f"#/components/schemas/{game.campaign.system}.Command"
    }
    (folder / "openapi.json").write_text(json.dumps(schema))
    parts = {
        "campaign_id": game.campaign.pk,
        "hero_id": game.hero,
        "page_id": JournalPage.objects.create(campaign=game.campaign, title="Open", audience="all").key,
        "line_id": done(bot.post(bot.url("chat"), {"text": "Hello"}))["id"],
        "do": "damage",
    }
    lines = [f'"path.{name}" = {json.dumps(value)}' for name, value in parts.items()]
    (folder / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
    env = {"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzzing.py")), "API_IDS": json.dumps(game.ids)}
    run = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", "--url", server.url, *options]
    # The rules refuse much that is well formed.
    run += ["--exclude-checks", "positive_data_acceptance", "--suppress-health-check", "all"]
    run += ["--header", f"Authorization: Bearer {bot.secret}", "--generation-database", "none"]
    env = os.environ | env | {"no_proxy": "*"}
    return subprocess.run(run, cwd=folder, env=env, capture_output=True, text=True, check=False)


def test_every_reference_leads_to_a_schema(client):
    reply = client.get("/api/v1/openapi.json")
    named = set(re.findall('"#/components/schemas/([^"]+)"', reply.text))
    assert named == set(reply.json()["components"]["schemas"])
    assert "easyplay.Act" in named
    assert "easyplay.Buy" not in named


@pytest.mark.thorough
@pytest.mark.once
def test_schemathesis_finds_nothing(live_server, tmp_path):
    game = Game("easyplay")
    ran = fuzz(live_server, tmp_path, game, game.guide, "--phases", "fuzzing", "-n", "5", "--seed", "1")
    assert ran.returncode == 0, ran.stdout + ran.stderr
