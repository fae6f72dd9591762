"""Runs in django-helpdesk's own environment: time `get_email` on each folder of mail given, and print the seconds."""

import sys
import time
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

home, *folders = map(Path, sys.argv[1:])
APPS = ("auth", "contenttypes", "sites", "sessions", "humanize", "admin")
settings.configure(
    SECRET_KEY="bench",
    SITE_ID=1,
    USE_TZ=True,
    ROOT_URLCONF=__name__,
    MEDIA_ROOT=home / "media",
    INSTALLED_APPS=[*(f"django.contrib.{app}" for app in APPS), "rest_framework", "helpdesk"],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": home / "helpdesk.db",
            "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL"},
        }
    },
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    EMAIL_BACKEND="django.core.mail.backends.filebased.EmailBackend",
    EMAIL_FILE_PATH=home / "outbox",
    HELPDESK_TEAMS_MODE_ENABLED=False,
)
django.setup()

from django.urls import include, path  # noqa: E402
from helpdesk.models import FollowUp, Queue, Ticket  # noqa: E402

urlpatterns = [path("", include("helpdesk.urls"))]
call_command("migrate", verbosity=0, skip_checks=True)
Queue.objects.create(
    title="Leasing",
    slug="leasing",
    email_address="leasing@frontrange.example",
    new_ticket_cc="maya@frontrange.example",
    allow_email_submission=True,
    email_box_type="local",
    email_box_interval=0,
)
seconds = 0
for folder in folders:
    Queue.objects.update(email_box_local_dir=folder)
    started = time.perf_counter()
    call_command("get_email", skip_checks=True)
    seconds += time.perf_counter() - started
print(seconds, Ticket.objects.count(), FollowUp.objects.count(), len(list((home / "outbox").iterdir())))
