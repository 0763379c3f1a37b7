"""Waits that have a deadline, where Playwright has none."""

from time import monotonic


def until(holds, step, seconds=120):
    """Takes the step again and again, until `holds()`."""
    deadline = monotonic() + seconds
    while not holds():
        assert monotonic() < deadline, f"still waiting after {seconds} s"
        step()


def settled(page, function, argument=None):
    """As `page.evaluate`, but a promise gets only the page's usual time."""
    boxed = f"(given) => Promise.resolve(({function})(given)).then((value) => [value])"
    return page.wait_for_function(boxed, arg=argument).json_value()[0]


def drawn(page):
    """Until the page has drawn what has happened so far."""
    settled(page, "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
