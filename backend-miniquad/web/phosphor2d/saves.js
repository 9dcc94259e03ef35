// Saves in localStorage, which holds strings: one character for each byte.

import { bytes, replying, text } from "./bridge.js";

export const imports = {
  read_save: replying((key, length) => {
    const stored = localStorage.getItem(text(key, length));
    return stored === null ? null : Uint8Array.from(stored, (character) => character.charCodeAt(0));
  }),
  write_save: replying((key, keyLength, address, length) => {
    const characters = Array.from(bytes(address, length), (byte) => String.fromCharCode(byte));
    localStorage.setItem(text(key, keyLength), characters.join(""));
  }),
  set_save_aside: replying((address, length) => {
    const key = text(address, length);
    let number = 1;
    while (localStorage.getItem(`${key}.bad-${number}`) !== null) number += 1;
    const aside = `${key}.bad-${number}`;
    localStorage.setItem(aside, localStorage.getItem(key));
    localStorage.removeItem(key);
    return aside;
  }),
};
