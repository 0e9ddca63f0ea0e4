"""Filling in the editor as a browser without JavaScript would."""

from bs4 import BeautifulSoup


class Page:
    """An editor page. `fields` holds what its form would send."""

    def __init__(self, client, url, response=None):
        self.client, self.url = client, url
        self.response = response or client.get(url)
        self.soup = BeautifulSoup(self.response.text, "html.parser")
        self.fields = dict(_fields(self.soup))

    @property
    def text(self):
        return " ".join(self.soup.get_text(" ").split())

    def type(self, **values):
        """`text` is the first row's field, and `r1_text` the second's."""
        for name, value in values.items():
            key = name if name in self.fields else name.replace("_", "-")
            is_known = key in self.fields or key == "pending" or key.endswith("-remove")
            key = key if is_known else f"r0-{name}"
            assert is_known or key in self.fields, f"No field {name} in {list(self.fields)}"
            self.fields[key] = value
        return self

    def press(self, **button):
        response = self.client.post(self.url, self.fields | button)
        return Page(self.client, self.url, response)

    def preview(self):
        sent = self.fields | {"preview": ""}
        response = self.client.post(self.url, sent, headers={"HX-Request": "true"})
        return Page(self.client, self.url, response)

    def anyway(self):
        return self.press(anyway=self.soup.select_one("[name=anyway]")["value"])

    def save(self, *, warned=False):
        """Saves, and gives the URL that the author lands on."""
        page = self.press()
        if warned and page.soup.select("[name=anyway]"):
            page = page.anyway()
        assert page.response.status_code == 302, page.soup.select("[role=alert]")
        return page.response.url


def _fields(soup):
    for field in soup.select("#editor [name]:not(button)"):
        if field.name == "textarea":
            yield field["name"], field.text.removeprefix("\n").replace("\n", "\r\n")
        elif field.name == "select":
            yield field["name"], (field.select_one("[selected]") or field.option)["value"]
        elif field["type"] != "checkbox" or field.has_attr("checked"):
            yield field["name"], field.get("value", "on" if field["type"] == "checkbox" else "")
