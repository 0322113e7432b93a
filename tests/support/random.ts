/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return Object.assign(random, {
    below: (limit) => Math.floor(random() * limit),
    pick: (items) => items[Math.floor(random() * items.length)],
  });
}
