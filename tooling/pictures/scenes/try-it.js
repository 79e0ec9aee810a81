/** Try it after 15 answers by someone who always picks a comedy. */
export default {
  data: 'ml-100k.zip',
  view: 'Try it',
  async show(page) {
    for (let count = 0; count < 15; count++) {
      await page.locator('.try_card').first().waitFor();
      const genres = await page.locator('.try_card .try_genres').allTextContents();
      const [left, right] = genres.map((text) => text.includes('Comedy'));
      await page.keyboard.press(left === right ? 'ArrowDown' : left ? 'ArrowLeft' : 'ArrowRight');
      await page.locator('.try_answerLog li').nth(count).waitFor();
    }
    await page.evaluate(() => document.activeElement.blur());
  },
};
