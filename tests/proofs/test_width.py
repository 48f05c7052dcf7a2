"""A formula that is too wide scrolls, but looks as if it ended at the edge of the screen."""

import pytest

from harness import driving, serving
from monocube_viz.lessons import COURSE

TOO_WIDE = "all => all.filter(x => x.scrollWidth > x.clientWidth + 1).map(x => x.textContent)"


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE)
def test_every_displayed_formula_fits_a_phone(name, app, page):
    page.set_viewport_size({"width": 375, "height": 740})
    serving.open_page(page, app.page(name))
    page.locator("details.proof").evaluate_all("all => all.forEach(x => x.open = true)")
    page.wait_for_selector("[aria-busy=true]", state="detached", timeout=driving.PATIENCE)
    assert page.locator("mjx-container[display]").evaluate_all(TOO_WIDE) == []
