"""A player who has opened a tutorial."""

from tests.ui.window_driver import WindowDriver


class Pupil(WindowDriver):
    def __init__(self, game, step=1, **window):
        super().__init__(**window)
        self.press("t")
        self.click(f"{game}-tutorial")
        self.session = self.screen.session
        while self.session.number < step:
            self.press("y" if self.session.step.answer else "return")

    def follow_the_mark(self):
        cue = self.screen.cue
        if cue is None:
            self.click("next step")
        elif cue.at:
            self.click_table(cue.at)
        else:
            self.click(cue.button)
