"""The other browser tests rely on these problems being noticed."""

from rules.tests.browser.hands import Touch


def test_a_script_error_is_noticed(phone, page_problems):
    phone.goto("/healthz")
    with phone.context.expect_event("weberror"):
        phone.evaluate("setTimeout(() => { throw new Error('broken') })")
    assert "broken" in page_problems.pop()


def test_an_inline_style_is_noticed(phone, page_problems):
    phone.goto("/")
    with phone.expect_console_message(lambda message: "inline style" in message.text):
        phone.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "Content Security Policy" in page_problems.pop()


def test_what_hinders_a_finger_or_a_keyboard_is_noticed(hands, phone, page_problems):
    phone.goto("/healthz")
    phone.evaluate("""() => {
      document.body.innerHTML = "<button>Unseen</button><button>Small</button>";
      document.body.firstChild.style.opacity = 0;
      document.body.lastChild.onclick = ({ target }) => target.remove();
    }""")
    hands.push(phone, "Small")
    expected = ["is only"] if isinstance(hands, Touch) else ["out of sight", "focus is lost"]
    assert all(words in found for words, found in zip(expected, page_problems, strict=True))
    page_problems.clear()
