"""Reading pages as a visitor does: their text, their links and their forms."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.urls import reverse


class Page(HTMLParser):
    """`forms` holds, for each way to submit a form by POST, its address and what it would send."""

    def __init__(self, response):
        super().__init__()
        self.path = response.wsgi_request.get_full_path()
        self.words, self.links, self.forms, self.rows = [], [], [], []
        self.fields, self.buttons, self.action = {}, [], None
        self.boxes, self.invalid = set(), set()
        self.labels, self.open_field, self.select, self.cell = [], None, None, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        match tag:
            case "a":
                self.links.append(urljoin(self.path, attrs["href"]).partition("#")[0])
            case "form":
                self.fields, self.buttons = {}, []
                self.action = attrs.get("action", self.path) if "method" in attrs else None
            case "tr":
                self.rows.append([])
            case "td" | "th":
                self.cell = len(self.words)
            case _:
                self.note_control(tag, attrs)
                self.handle_control(tag, attrs.get("name"), attrs)

    def note_control(self, tag, attrs):
        """`boxes` names the fields that are typed into, and `invalid` those with an error."""
        is_ticked_or_hidden = attrs.get("type") in {"checkbox", "radio", "hidden", "file"}
        if tag in {"input", "textarea"} and not is_ticked_or_hidden:
            self.boxes.add(attrs.get("name"))
        if attrs.get("aria-invalid") == "true":
            self.invalid.add(attrs.get("name"))

    def handle_control(self, tag, name, attrs):
        match tag:
            case "input" if attrs["type"] in {"checkbox", "radio"}:
                if "checked" in attrs:
                    self.fields[name] = attrs.get("value", "on")
            case "input" if attrs["type"] == "hidden" and name in self.fields:
                earlier = self.fields[name]
                self.fields[name] = [
                    *([earlier] if isinstance(earlier, str) else earlier),
                    attrs["value"],
                ]
            case "input" if name not in {None, "csrfmiddlewaretoken"}:
                self.fields[name] = attrs.get("value", "")
            case "textarea":
                self.open_field, self.fields[name] = name, ""
            case "select":
                self.select = name
            case "option" if self.select and (
                "selected" in attrs or self.select not in self.fields
            ):
                self.fields[self.select] = attrs["value"]
            case "button":
                self.buttons.append(attrs | {"start": len(self.words)})

    def handle_endtag(self, tag):
        if tag in {"textarea", "select"}:
            self.open_field = self.select = None
        elif tag in {"td", "th"}:
            self.rows[-1].append(" ".join("".join(self.words[self.cell :]).split()))
        elif tag == "button":
            words = "".join(self.words[self.buttons[-1]["start"] :])
            self.buttons[-1].setdefault("aria-label", " ".join(words.split()))
        elif tag == "form" and self.action:
            self.labels += [button["aria-label"] for button in self.buttons]
            for button in self.buttons:
                pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
                self.forms.append((button.get("formaction", self.action), self.fields | pressed))
        if tag in {"dt", "dd", "td", "th", "p", "li"}:
            self.words.append(" ")

    def handle_data(self, data):
        self.words.append(data)
        if self.open_field:
            self.fields[self.open_field] += data.removeprefix("\n")

    def button(self, label):
        """What the first button whose label starts like this would send, and where."""
        found = [n for n, each in enumerate(self.labels) if each.startswith(label)]
        assert found, f"{label!r} is not among {self.labels}"
        return self.forms[found[0]]

    def form_with(self, field):
        """The smallest form that has this field."""
        return min((form for form in self.forms if field in form[1]), key=lambda form: len(form[1]))


def text(response):
    return " ".join("".join(Page(response).words).split())


def url(name, event, *args):
    return reverse(name, args=[event.slug, *args])


def submit(client, path, /, **typed):
    """Open a page, type over what one of its forms holds, and send it. None clears a tick."""
    action, data = Page(client.get(path)).form_with(next(iter(typed)))
    data = {name: value for name, value in (data | typed).items() if value is not None}
    return client.post(action, data, follow=True)


def press(client, page, label, /, **typed):
    """Press a button of a page, given as a path or a response, after typing into its form."""
    action, data = Page(client.get(page) if isinstance(page, str) else page).button(label)
    return client.post(action, data | typed, follow=True)


def typed(response, field):
    return Page(response).form_with(field)[1][field]


def poll(client, path):
    """Open a live page. The function returned asks whether it has changed since."""
    (version,) = set(re.findall(r'"Tourney-Version": "([^"]+)"', client.get(path).text))
    headers = {"HX-Request": "true", "Tourney-Version": version}
    return lambda: client.get(path, headers=headers)


def crawl(client, *starts):
    """One response for each kind of page that links lead to. Links with a query are kinds too.

    The event file is no page: it holds every secret, and is written under the event's lock.
    """
    found, seen, waiting = {}, set(), list(starts)
    while waiting:
        link = urlsplit(waiting.pop(0))
        keys = tuple(re.findall(r"(\w+)(?:=[^&]*)?", link.query))
        kind = re.sub(r"/\d+/", "/N/", link.path), keys
        if kind in seen or re.search("^/accounts/|/desk/files/event.json", link.path):
            continue
        seen.add(kind)
        path = link._replace(scheme="", netloc="").geturl()
        found[path] = response = client.get(path)
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            waiting += [each for each in Page(response).links if "/e/" in each]
    return found
