// How cakes are packed into boxes, for drawing them.

/**
 * Returns the sizes of the boxes for so many cakes, largest first. They have the fewest empty places,
 * and are then as few as can be.
 * @param {number} cakes
 * @param {number[]} sizes At least one.
 */
export function boxesFor(cakes, sizes) {
  /** @type {({boxes: number, last: number} | undefined)[]} By number of places, the best way to make exactly those. */
  const best = [{ boxes: 0, last: 0 }];
  let places = 0;
  while (places < cakes || !best[places]) {
    places += 1;
    for (const size of sizes) {
      const rest = best[places - size];
      const boxes = (rest?.boxes ?? Infinity) + 1;
      if (boxes < (best[places]?.boxes ?? Infinity)) best[places] = { boxes, last: size };
    }
  }
  const used = [];
  for (let way = best[places]; way && places > 0; way = best[places]) {
    used.push(way.last);
    places -= way.last;
  }
  used.sort((a, b) => b - a);
  return used;
}
