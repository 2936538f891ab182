from api.routing import address
from api.v1 import campaigns, chat, commands, deeds, facts, journal, party, table

IN = "campaigns/<int:campaign_id>/"

ADDRESSES = [
    address("campaigns/", "campaigns", get=campaigns.my_campaigns),
    address(IN, "campaign", get=campaigns.campaign),
    address(IN + "party/", "party", get=party.party),
    address(IN + "party/<slug:hero_id>/", "hero", get=party.hero),
    address(IN + "table/", "table", get=table.table),
    address(IN + "loot/", "loot", get=party.loot),
    address(IN + "journal/", "journal", get=journal.journal),
    address(IN + "journal/<slug:page_id>/", "page", get=journal.journal_page),
    address(IN + "journal/<slug:page_id>/buy/", "buy", post=deeds.buy),
    address(IN + "facts/", "facts", get=facts.history),
    address(IN + "commands/", "commands", get=commands.list_commands, post=commands.give_command),
    address(IN + "commands/<slug:do>/", "command", get=commands.command_form),
    address(IN + "questions/<slug:question_id>/answer/", "answer", post=deeds.answer),
    address(IN + "questions/<slug:question_id>/close/", "close", post=deeds.close_question),
    address(IN + "steps/<slug:step_id>/undo/", "undo", post=deeds.undo_step),
    address(IN + "steps/<slug:step_id>/redo/", "redo", post=deeds.redo_step),
    address(IN + "places/<slug:place_id>/exit/", "exit", post=deeds.take_exit),
    address(IN + "chat/", "chat", get=chat.chat, post=chat.say),
    address(IN + "chat/<slug:line_id>/correct/", "correct-line", post=chat.correct_line),
    address(IN + "chat/<slug:line_id>/delete/", "delete-line", post=chat.delete_line),
]
