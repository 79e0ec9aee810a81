import { button, enter } from './support/controls';
import { field, openLearn, plane, storedScene } from './support/learn';
import { expect, expectAccessible, test } from './support/page';

const lessonButtons = (page) => page.locator('.learn_course li button');
const option = (page, k) => page.locator('.learn_options button').nth(k);
const answer = (page) => page.locator('.learn_answer');

/** Presses Tab until `target` has the focus, which fails if the keyboard cannot reach it. */
async function tabTo(page, target, key = 'Tab') {
  const element = await target.elementHandle();
  for (let presses = 0; presses < 60; presses++) {
    if (await element.evaluate((own) => own === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} does not reach ${target}`);
}

test.use({ contextOptions: { reducedMotion: 'reduce' }, viewport: { width: 1280, height: 720 } });

// The finance track's other lessons are the same ones.
for (const [track, count] of [
  ['recommending', 19],
  ['finance', 6],
]) {
  test(`every button of every lesson works in the ${track} track`, async ({ page }) => {
    test.slow();
    await openLearn(page, { page: 'reward-and-risk', step: 0, track });
    for (let lesson = 1; lesson <= count; lesson++) {
      for (const step of [1, 2, 3]) {
        await expect(
          page.getByText(new RegExp(`^Lesson ${lesson} of \\d+ · step ${step} of 3`)),
        ).toBeVisible();
        await expect(page.locator('.learn_formulas .katex').first()).toBeVisible();
        for (const control of await page.locator('.learn_sliders :is(button, [type=checkbox])').all()) {
          const before = await page.locator('.learn_stage').innerHTML();
          await control.click();
          await expect.poll(() => page.locator('.learn_stage').innerHTML()).not.toBe(before);
          if ((await control.getAttribute('aria-pressed')) !== null)
            await expect(control).toHaveAttribute('aria-pressed', 'true');
        }
        if (await button(page, 'Reset').count()) await button(page, 'Reset').click();
        if (step < 3) await button(page, 'Next').click();
      }
      await button(page, 'Back').click();
      await button(page, 'Next').click();
      const options = await page.locator('.learn_options button').all();
      for (const one of options) await one.click();
      await expect(answer(page)).toHaveCount(0);
      await button(page, 'Show me').click();
      const right = await page.locator('.learn_options button', { hasText: '✓' }).innerText();
      const wasRight = right === (await options.at(-1).innerText());
      await expect(answer(page)).toContainText(
        wasRight ? 'You were right.' : `The answer: ${right.replace(' ✓', '')}.`,
      );
      for (const numbers of await page.getByRole('button', { name: /^Numbers: / }).all()) {
        await numbers.click();
        await expect(page.getByRole('dialog')).toContainText(/\d/);
        await expect(page.getByRole('dialog')).not.toContainText(/NaN|undefined/);
        await page.keyboard.press('Escape');
      }
      const onward = page.locator('.learn_story > .row .link');
      if (await onward.count()) {
        await expect(page).toHaveURL(/tried/);
        const link = page.url();
        await onward.click();
        await expect(
          page
            .locator('.sandbox_marketFigures svg[role=img]')
            .first()
            .or(page.getByRole('heading', { name: 'Explore', level: 1 })),
        ).toBeAttached();
        await page.goto(link);
      }
      await page.locator('.learn_story > .row button').nth(1).click();
    }
    await expect(
      page.locator('.learn_course [aria-current], .learn_course > [aria-pressed=true]'),
    ).toHaveText(count < 19 ? '7' : 'Sandbox');
  });
}

test('a question is answered by keyboard in either order, and a prediction stands', async ({ page }) => {
  await openLearn(page, { page: 'reward-and-risk', step: 2 });
  await expect(page.getByRole('button', { name: /^Move / })).toHaveText(['']);
  await tabTo(page, page.getByRole('button', { name: /^Move Thriller/ }));
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('button', { name: /^Move Thriller.*μ 4.2, σ 0.8/ })).toBeFocused();
  await tabTo(page, field(page, 'Risk σ of Thriller'));
  await page.keyboard.type('1\n');
  // The normal table gives Φ(−1.2) = 0.1151.
  await expect(page.locator('.learn_formulas .katex-html').last()).toContainText('11.5');
  await expect(answer(page)).toHaveCount(0);
  await tabTo(page, option(page, 0), 'Shift+Tab');
  await page.keyboard.press('Space');
  await expect(answer(page)).toContainText('The answer: Yes');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await expect(option(page, 0)).toHaveAttribute('aria-pressed', 'true');
  await expect(answer(page)).toContainText('The answer: Yes');
  await expectAccessible(page);
});

test('a presenter steps through the finance class with a remote, and back from the sandbox', async ({
  page,
}) => {
  await page.goto('#/learn');
  await page.getByLabel('Track', { exact: true }).selectOption('finance');
  await button(page, 'Present').click();
  await expect(page.getByRole('navigation', { name: 'Views' })).toBeHidden();
  await expect(lessonButtons(page)).toHaveCount(16);
  for (let lesson = 1; lesson <= 16; lesson++) {
    for (let press = 0; press < 3; press++) {
      await expect(page.locator('.learn_passages > p:visible').first()).toBeInViewport({ ratio: 1 });
      await page.keyboard.press('ArrowRight');
    }
    await expect(answer(page)).toBeInViewport({ ratio: 1 });
    if (lesson === 11) await expectAccessible(page);
    await page.keyboard.press('PageDown');
  }
  await expect(page.locator('.sandbox_sandbox')).toBeVisible();
  await page.keyboard.press('PageUp');
  await expect(page.getByText('Lesson 16 of 16 · step 3 of 3')).toBeVisible();
  await page.getByRole('slider').click();
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByText('Lesson 16 of 16 · step 2 of 3')).toBeVisible();
  await enter(field(page, 'Shrinkage, %'), '50%');
  await page.keyboard.press('Escape');
  await expect(field(page, 'Shrinkage, %')).not.toBeFocused();
  await expect(button(page, 'Stop presenting')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page).not.toHaveURL(/presenting/);
  await page.reload();
  await expect(field(page, 'Shrinkage, %')).toHaveValue('50');
});

test('a second → hurries to the answer, and a thousand may be typed as it is written', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await openLearn(page, { page: 'overconfidence', step: 2, presenting: true });
  const films = field(page, 'Films to choose from');
  for (const text of ['1,000', '1.000', '1 000']) {
    await enter(films, '2');
    await enter(films, text);
    await expect(films).toHaveValue('1000');
  }
  await page.keyboard.press('PageDown');
  await page.keyboard.press('PageDown');
  await expect(answer(page)).toContainText('Almost always');
});

test('links of 0.1.0 open their lesson and state, and show no answer beside another figure', async ({
  page,
}) => {
  await openLearn(page, { page: 'dominance', step: 2, scene: storedScene, guess: 0, tried: true });
  await expect(page.getByText('Lesson 3 of 19 · step 3 of 3')).toBeVisible();
  await expect(answer(page)).toContainText('You were right.');
  const scene = { ...storedScene, items: storedScene.items.with(0, { name: 'Comedy', mu: 3.1, sigma: 0.4 }) };
  await openLearn(page, { page: 'dominance', step: 2, scene, guess: 0, tried: true });
  await expect(plane(page)).toHaveAttribute('aria-label', /Your mix: μ 3.65,/);
  await expect(answer(page)).toHaveCount(0);
  await button(page, 'Put it back').click();
  await expect(plane(page)).toHaveAttribute('aria-label', /Your mix: μ 3.85,/);
  await openLearn(page, { page: 'capital-market-line', step: 1 });
  await expect(page.getByText('Lesson 11 of 19 · step 2 of 3')).toBeVisible();
});

test('a link with values out of bounds is reset, and says so', async ({ page }) => {
  await page.goto(`#/learn?_learn=${encodeURIComponent('{"page":"mixing","step":99}')}`);
  await expect(page.getByText(/is not allowed/)).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Reward and risk' })).toBeVisible();
});

test('an embedded lesson keeps its plot and its slider', async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 540 });
  await page.goto('#/learn');
  await page.getByRole('button', { name: /^5\b/ }).click();
  await expect(page).toHaveURL(/_learn=/);
  await page.goto(`${page.url()}&embed=plane`);
  await expect(page.getByRole('navigation')).toHaveCount(0);
  await expect
    .poll(async () => (await page.locator('.figure-area:visible').boundingBox()).height)
    .toBeGreaterThan(400);
  await expect(page.getByRole('slider', { name: 'Risk aversion b' })).toBeInViewport();
});
