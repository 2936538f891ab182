"""Sending one stored email. A sender puts its time forward first, so a killed one's is sent again."""

import logging
import smtplib
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.core import mail
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Letter
from campaigns.outbox import queue
from campaigns.outbox.posts import backoff

log = logging.getLogger(__name__)

# For each step, once a server has answered. One that is slow to say that it has taken an email still
# delivers it, so giving up early would send it again and again.
PATIENCE_SECONDS = 60
LEASE = timedelta(minutes=10)  # over all of SMTP's steps together
KEPT = timedelta(days=3)  # after which it is old news


def pending() -> QuerySet[Letter]:
    return Letter.objects.select_related("member__user", "member__campaign").order_by("due")


def _is_final(error: Exception) -> bool:
    """The recipient is refused for good. Any other failure may be the admin's to mend."""
    refusals = error.recipients.values() if isinstance(error, smtplib.SMTPRecipientsRefused) else ()
    return isinstance(error, ValueError) or any(code >= 500 for code, _ in refusals)


@dataclass
class Email:
    letter: Letter

    def send(self) -> Exception | None:
        letter, headers = self.letter, {"Auto-Submitted": "auto-generated"}  # so that no robot answers
        # The same at each try, by which a mail program can drop a repeat.
        headers["Message-ID"] = f"<{letter.created:%Y%m%d%H%M%S%f}.{letter.pk}@{mail.DNS_NAME}>"
        try:
            with mail.get_connection() as server:
                if smtp := getattr(server, "connection", None):
                    smtp.sock.settimeout(PATIENCE_SECONDS)
                to = [letter.member.user.email]
                mail.EmailMessage(
                    letter.subject, letter.body, to=to, headers=headers, connection=server
                ).send()
        except Exception as error:
            return error
        return None

    def settle(self, error: Exception | None) -> None:
        row, failures = Letter.objects.filter(pk=self.letter.pk), self.letter.attempts + 1
        if error is None or _is_final(error):
            row.delete()
        else:
            row.update(attempts=failures, due=timezone.now() + backoff(failures + 3))
        if error is not None:
            log.error("Cannot send email through %s: %s", settings.EMAIL_HOST, error)


def take(letter: Letter) -> Email | None:
    member, row, now = letter.member, Letter.objects.filter(pk=letter.pk, due=letter.due), timezone.now()
    is_wanted = queue.can_email(member) and member.user.is_active and not member.campaign.deleted
    if not is_wanted or letter.created < now - KEPT:
        row.delete()
        return None
    return Email(letter) if row.update(due=now + LEASE) else None
