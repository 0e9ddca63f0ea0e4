from django.conf import settings
from django.http import HttpRequest


def full_url(request: HttpRequest, path: str) -> str:
    """A link to send to somebody else."""
    return settings.ERRATA_URL + path if settings.ERRATA_URL else request.build_absolute_uri(path)
