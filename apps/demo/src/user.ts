import { USERS } from '../shared/model.js';

const named = new URLSearchParams(location.search).get('user');

/** It is in the address, so that two windows can be two people. */
export const user: string = USERS.find((name) => name === named) ?? USERS[0];
