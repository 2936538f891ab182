"""Plays one turn: GUIDEPOST_TOKEN=gp_… python bot.py http://localhost:8000 CAMPAIGN_ID"""

import json
import os
import sys
import uuid
from urllib.request import Request, urlopen

SERVER, CAMPAIGN = sys.argv[1:]


def call(url, body=None):
    token = os.environ["GUIDEPOST_TOKEN"]
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid.uuid4())}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(SERVER + url, data, headers | {"Content-Type": "application/json"})) as reply:
        return json.load(reply)


while True:
    table = call(f"/api/v1/campaigns/{CAMPAIGN}/table/")
    plain = [question["answers"][0] for question in table["questions"] if question["mine"]]
    liked = [a for kind in ("attack", "approach", "end") for a in table["actions"] if a["kind"] == kind]
    if not plain + liked:
        break
    action = (plain + liked)[0]
    for step in call(action["url"], action["body"])["steps"]:
        print(*(fact["text"] for fact in step["facts"]))
    if action["kind"] == "end":
        break
