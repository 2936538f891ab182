from django.urls import include, path

from journal import front
from journal.views import chapters, chat, nights, reading, running, writing

of_a_page = [
    path("", reading.read, name="journal-page"),
    path("edit/", writing.edit, name="edit-page"),
    path("run/", running.run, name="run-page"),
    path("readers/", writing.show, name="show-page"),
    path("done/", writing.finish_quest, name="finish-quest"),
    path("delete/", writing.delete, name="delete-page"),
    path("restore/", writing.restore, name="restore-page"),
    path("versions/", reading.versions, name="page-versions"),
    path("versions/<slug:version>/", reading.versions, name="page-version"),
    path("versions/<slug:version>/restore/", writing.bring_back, name="restore-version"),
    path("pictures/<slug:name>.webp", reading.picture, name="page-picture"),
]

of_a_night = [
    path("calendar.ics", nights.calendar, name="night-calendar"),
    path("call-off/", nights.call_off, name="call-off-night"),
    path("take-back/", nights.take_back, name="take-back-night"),
    path("end/", nights.end, name="end-night"),
    path("resume/", nights.resume, name="resume-night"),
    path("recap/", nights.redraft, name="draft-recap"),
]

urlpatterns = [
    path("", front.front_page, name="party"),
    path("journal/", reading.index, name="journal"),
    path("journal/new/", writing.new, name="new-page"),
    path("journal/news/", reading.news, name="journal-news"),
    path("journal/contents/", chapters.contents, name="journal-contents"),
    path("journal/contents/move/", chapters.move, name="move-page"),
    path("journal/words/", running.words, name="run-words"),
    path("journal/deleted/", reading.deleted, name="deleted-pages"),
    path("journal/download/", reading.download, name="download-journal"),
    path("journal/<slug:key>/", include(of_a_page)),
    path("chat/<slug:key>/links/<int:place>/", chat.follow, name="chat-link"),
    path("nights/", nights.index, name="nights"),
    path("nights/plan/", nights.plan, name="plan-night"),
    path("nights/start/", nights.start, name="start-night"),
    path("nights/catch-up/", nights.catch_up, name="catch-up-night"),
    path("nights/<slug:key>/", include(of_a_night)),
]
