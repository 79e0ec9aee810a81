import { expect, test } from 'vitest';
import { searchUsers } from './searchUsers';

const dataset = {
  userIds: ['50', '7', '501', '9'],
  attributes: [
    { name: 'Age', values: ['21', '50', '5', '33'] },
    { name: 'Job', values: ['writer', 'programmer', 'student', 'programmer'] },
    { name: 'Visits', values: ['3', '4', '6', '50'] },
  ],
};

test.each([
  ['age 50', ['7']],
  ['age 5', ['501']],
  ['prog 50', ['7', '9']],
  ['50', ['50', '7', '501', '9']],
  ['Programmer, age 33', ['9']],
  ['age 500', []],
])('“%s” finds %j', (query, ids) => {
  expect(searchUsers(dataset, query).map((user) => dataset.userIds[user])).toEqual(ids);
});
