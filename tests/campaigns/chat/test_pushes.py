import json

from campaigns.chat import writing
from campaigns.live import notices, pushes, rooms
from campaigns.live.relay import Relay
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from tests.campaigns.chat.test_secrets import SECRETS, chatter, told
from tests.campaigns.live.test_sockets import cast, connect  # noqa: F401
from tests.cast import Person


def until(socket, key):
    """All that it is sent, up to that line."""
    messages = []
    while not any(key == event.get("key") for each in messages for event in each.get("events", ())):
        messages.append(json.loads(socket.frame()["text"]))
    return json.dumps(messages)


def test_a_line_is_pushed_to_those_who_may_read_it_by_any_process(cast, connect, monkeypatch):  # noqa: F811
    Campaign.objects.update(screen_token="television")
    co_guide, posing = cast.seat("co-guide"), Person(cast.campaign, cast.guide.user)
    posing.post("view-as", member=cast.owner.membership.pk)
    sockets = [connect(person) for person in (cast.owner, cast.other, cast.guide, co_guide, posing)]
    sockets.append(connect(cast.anonymous, path="/live/screen/television/", page="/screen/television/"))
    expected = [SECRETS, {"everyone", "cellar", "d97"}, {"everyone", "tower"}, *[{"everyone"}] * 3]
    sent = []
    monkeypatch.setattr(notices, "send", sent.append)
    *_, last = chatter(cast)
    assert [told(until(each, last.key)) for each in sockets] == expected
    assert "psst" not in repr(sent)
    for notice in sent:
        Relay()._act_on(notice)
    assert [told(until(each, last.key)) for each in sockets] == expected
    writing.delete(Seat(cast.guide.membership), last.key)
    assert '"html": ""' in until(sockets[-1], last.key)


def test_a_socket_whose_rights_have_ended_unheard_of_gets_no_line(cast, connect, monkeypatch):  # noqa: F811
    removed, staying, guide = connect(cast.other), connect(cast.owner), Seat(cast.guide.membership)
    until(removed, writing.say(guide, "One").key)
    monkeypatch.setattr(pushes, "changed", lambda campaign_id: None)  # as if another process had done it
    cast.other.membership.delete()
    until(staying, writing.say(guide, "psst everyone").key)
    rooms.pass_on(rooms.watchers(cast.campaign.pk), "test", key="last")
    assert told(until(removed, "last")) == set()
