from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from errata_site import memory, server, static_files
from rules.actions.demo.loading import load_demo_once
from rules.actions.people.administration import offer_setup_link
from rules.management.base import ErrataCommand
from rules.management.database import setup_lock
from rules.management.secret import use_shared_secret


def number_up_to(highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= highest:
            raise ArgumentTypeError(_("give a whole number from 1 to %d") % highest)
        return int(text)

    return number


class Command(ErrataCommand):
    help = _("Serve the site. A new site starts with the demo.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help=_("Default: 127.0.0.1. With 0.0.0.0, phones on your network can open the site."),
        )
        parser.add_argument(
            "--port", type=number_up_to(65535), default=8000, help=_("Default: 8000.")
        )
        parser.add_argument(
            "--workers", type=number_up_to(64), default=2, help=_("Processes to run. Default: 2.")
        )
        parser.add_argument("--no-demo", action="store_true", help=_("Don't load the demo."))

    def run(self, **options: Any) -> None:
        memory.tune_allocator()
        port = options["port"]
        address = server.free_address(options["host"], port)
        with setup_lock():
            static_files.collect_if_changed()
            if not options["no_demo"] and load_demo_once():
                self.progress(_("Loaded the demo."))
            use_shared_secret()
            link = offer_setup_link()
        setup = link.get_absolute_url() if link else ""
        server.serve(address, port, options["workers"], lambda: self.announce(address, port, setup))

    def announce(self, address: str, port: int, setup: str) -> None:
        host = server.LOOPBACK_FOR_WILDCARD.get(address, address)
        url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        self.stdout.write(_("Errata is at %s (Ctrl+C stops it)") % url)
        if settings.ERRATA_URL:
            self.stdout.write(_("Its public address is %s/") % settings.ERRATA_URL)
        elif host != address:
            self.stdout.write(_("On a phone, use this computer's IP address and port %d.") % port)
        self.stdout.write(_("Its data folder is %s") % settings.DATA_DIR)
        if setup:
            link = (settings.ERRATA_URL or url.rstrip("/")) + setup
            self.stdout.write(_("To become its administrator, open this link once: %s") % link)
        self.stdout.flush()
