from django.urls.converters import IntConverter, StringConverter


class NameConverter(StringConverter):
    """A slug in any script. Control characters never reach the database."""

    regex = r"[^/\x00-\x1f]{1,250}"


class NumberConverter(IntConverter):
    regex = "[1-9][0-9]{0,8}"
