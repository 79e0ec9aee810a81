/** Steps 2 and 3 of docs/case-study.md. */
export async function pinUsers(page, { rest }) {
  for (const user of ['600', '13']) {
    await page.getByRole('combobox', { name: 'User' }).fill(user);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: `Pin user ${user}` }).click();
  }
  for (const part of ['History', 'Shared axes']) await page.getByLabel(part).uncheck();
  await rest();
}

export const caseStudies = { data: 'ml-100k.zip', view: 'Case studies' };
