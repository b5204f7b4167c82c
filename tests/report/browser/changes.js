// Checks of how a mutant's change is shown, for html.js.
import assert from "node:assert/strict";
import { texts } from "./support.js";

// This is 1280 by 720 at a zoom of 200%.
const ZOOMED = { width: 640, height: 360 };

// Tells whether the start of the first such element is what the window shows at its place.
const isInSight = (page, selector) =>
  page.evaluate((selector) => {
    const element = document.querySelector(selector);
    const { x, y, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(x + 2, y + height / 2));
  }, selector);

async function firstMutantOf(page, open, path) {
  await open("hard.html", `#file=${path}`);
  await page.keyboard.press("n");
}

export const changeChecks = {
  async "each change of a lecture is in sight at 200%"(page, open) {
    await page.setViewportSize(ZOOMED);
    await open("lecture.html");
    for (let number = 1; number <= 12; number++) {
      await page.keyboard.press("n");
      assert.equal(await page.textContent("#position"), `${number} of 12 shown`);
      for (const selector of [".changed", "del", ".side:last-child div:last-child"])
        assert.ok(await isInSight(page, selector), `${selector} of mutant ${number}`);
    }
  },

  async "the first gap's check is in sight at 200%"(page, open) {
    await page.setViewportSize(ZOOMED);
    await open("report.html");
    assert.ok(await isInSight(page, ".check code"));
  },

  async "a lecture's hint waits to be asked for, with each mutant anew"(page, open) {
    const isTold = async () => /boundary/.test(await page.innerText("#detail"));
    await open("lecture.html");
    const seen = [];
    for (const key of "nhn") {
      await page.keyboard.press(key);
      seen.push(await isTold());
    }
    assert.deepEqual(seen, [false, true, false]);
  },

  async "a long removed side leaves the replacement in sight"(page, open) {
    for (const size of [ZOOMED, { width: 1280, height: 720 }, { width: 390, height: 760 }]) {
      await page.setViewportSize(size);
      await firstMutantOf(page, open, "long.rkt");
      assert.equal(await page.locator(".del").count(), 42);
      assert.ok((await isInSight(page, "del")) && (await isInSight(page, "ins")), size.width);
    }
  },

  async "the mark of a long expression goes to its end"(page, open) {
    await open("hard.html", "#file=long.rkt");
    await page.evaluate(() => {
      const [mutant] = JSON.parse(document.getElementById("data").textContent).files[0].mutants;
      document.title = `${mutant.start} ${mutant.end}`;
    });
    const text = (await texts(page, ".line code")).join("\n");
    assert.equal(await page.title(), `${text.indexOf("(begin")} ${text.length - 1}`);
  },

  async "a long line is cut between emoji"(page, open) {
    await firstMutantOf(page, open, "emoji.rkt");
    assert.match(await page.textContent(".ins"), /^…(👨‍👩‍👧)+" \(<= a b\) "(👨‍👩‍👧)+…$/u);
  },

  async "lines keep their nesting where tabs and spaces mix"(page, open) {
    await firstMutantOf(page, open, "tabs.rkt");
    assert.deepEqual(await texts(page, ".del"), ["(let ([y x])", "    (g y", "       x)))"]);
  },

  async "a deletion shows no line that it leaves alone"(page, open) {
    await open("hard.html", "#file=clauses.rkt");
    for (const lines of [["(cond [a 1]", "(cond"], ["[b 2]"], ["[c 3])", ")"]]) {
      await page.keyboard.press("n");
      assert.deepEqual(await texts(page, ".side div"), lines);
    }
  },
};
