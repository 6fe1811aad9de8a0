"""The Pipeline page in a browser."""

from playwright.sync_api import expect

from nms_lab.samples import load_sample


def test_the_keys_walk_the_stages_and_the_address_brings_them_back(visit):
    app = visit("scene=person_dog_horse", path="pipeline")
    expect(app.find(".shapes")).to_have_text("(25200, 85) → (42, 85)")
    app.control("conf").focus()  # a slider must not take the clicker's keys
    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        app.page.keyboard.press(key)
    app.shows(step=3, conf=0.25)
    expect(app.find(".source")).to_contain_text("rows[:, 4:5] * rows[:, 5:]")
    app.find(".tensors").get_by_role("button", name="21807").last.press("Enter")
    expect(app.find(".journey .now")).to_contain_text("0.561 × 0.887 = 0.497")
    expect(app.find(".journey .lost")).to_contain_text("Removed by dog 0.85")
    app.has_in_address("row=21807")
    app.page.reload()
    app.shows(step=3, row=21807)

    app.find("[data-stage='11']").click()
    expect(app.find(".about")).to_contain_text("Skipped: merge is off")
    app.find(".own [name=merge]").check()
    expect(app.find(".about")).to_contain_text("score-weighted mean")
    app.has_in_address("merge=1")
    app.page.get_by_role("link", name="Explore").click()
    expect(app.find(".stepper")).to_be_visible()
    expect(app.control("merge")).to_be_checked()


def test_classes_collide_during_a_drag_of_the_offset(visit):
    app = visit("scene=red_panda&stage=8", path="pipeline")
    app.shows(kept=2)
    app.page.mouse.move(*app.along("max_wh", 0.9))
    app.page.mouse.down()
    app.page.mouse.move(*app.along("max_wh", 0), steps=5)
    app.shows(kept=1)
    expect(app.find(".about")).to_contain_text("removed by another class. Kept apart, they give 2")
    app.page.mouse.up()
    app.has_in_address("max_wh=1")


def test_a_drawn_label_wins_and_can_be_cleared(visit):
    app = visit("scene=person_dog_horse&stage=2", path="pipeline")
    photo = load_sample("person_dog_horse").capture.geometry.photo
    app.control("prior-class").select_option(label="horse")
    app.page.mouse.move(*app.on_screen(app.before, photo, 600, 350))
    app.page.mouse.down()
    app.page.mouse.move(*app.on_screen(app.before, photo, 400, 130), steps=4)
    app.page.mouse.up()
    expect(app.find(".about")).to_contain_text("Your horse: Kept in iteration 1. It removes 1")
    app.shows(row=25200, kept=3)

    for side, value in {"x1": 5, "y1": 5, "x2": 60, "y2": 60}.items():
        app.control(side).fill(str(value))
    app.page.keyboard.press("Enter")
    app.shows(row=25201, kept=4)
    expect(app.find(".shapes")).to_have_text("(42, 85) → (44, 85)")
    app.viewer.get_by_role("button", name="Clear").click()
    expect(app.find(".about")).to_contain_text("Skipped: there is no label")
    app.shows(kept=3)
