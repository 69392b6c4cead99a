"""The surface in 3D."""

from playwright.sync_api import expect


def test_3d_is_fetched_on_demand_turns_and_is_released(lab):
    with lab.page.expect_request("**/relief-*.js"):
        lab.field("3D").check()
    expect(lab.page.locator(".label")).to_contain_text(["Global minimum", "Local minimum"])
    canvas = lab.page.locator("canvas.relief")
    ring = lab.page.locator(".curve-start")
    lab.page.wait_for_function(
        "canvas => canvas.toDataURL().length > 50_000", arg=canvas.element_handle()
    )

    before = ring.get_attribute("cx")
    canvas.press("ArrowLeft")
    expect(ring).not_to_have_attribute("cx", before)
    lab.page.mouse.click(*lab.centre(lab.page.locator(".marker.best")))
    lab.expect_status("global_minimum")

    context = canvas.evaluate_handle("canvas => canvas.getContext('webgl2')")
    lab.field("2D").check()
    expect(lab.handle).to_be_visible()
    assert context.evaluate("context => context.isContextLost()")
    expect(lab.alert).to_have_count(0)


def test_without_webgl_the_plot_stays_flat_and_says_why(lab):
    lab.page.evaluate(
        """() => {
            const usual = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (kind, options) {
                return kind === "2d" ? usual.call(this, kind, options) : null;
            };
        }"""
    )
    lab.field("3D").click()
    expect(lab.alert).to_contain_text("needs WebGL")
    expect(lab.field("2D")).to_be_checked()
    expect(lab.handle).to_be_visible()
