// The catalog has no photographs, so each resort gets a drawing of its own.
import { $, copyOf, hash } from "../shared/view.js";

export function drawMountains(scene, { id, elevation }) {
  if (scene.dataset.resort === id) return;
  let seed = hash(id);
  const between = (least, most) => {
    seed = hash(String(seed));
    return least + (seed % (most - least));
  };
  const peak = (x, y) => `M${x - (120 - y) * 1.15} 120L${x} ${y}L${x + (120 - y) * 1.15} 120z`;
  const cap = (x, y) => `M${x} ${y}l27.6 24-12-4-6 10-10-9-11 8-4-9-12.2 4z`;
  const tree = (x, y) => `M${x} ${y}l5 9h-2l4 8h-14l4-8h-2z`;

  const top = Math.min(Math.max(85 - elevation / 55, 22), 60);
  const summit = between(110, 190);
  const peaks = [[summit, top], [summit + between(85, 110) * (seed % 2 ? 1 : -1), top + between(16, 26)]];
  const woods = summit > 150 ? 18 : 225;
  const picture = copyOf("#mountains");
  const shapes = {
    far: [15, 85, 155, 225, 290].map((x) => peak(x + between(-15, 15), between(42, 70))),
    near: peaks.map((point) => peak(...point)),
    snow: peaks.map((point) => cap(...point)),
    slope: [`M0 ${between(98, 110)}Q150 ${between(100, 120)} 300 ${between(98, 110)}V120H0z`],
    trees: [0, 15, 33, 50].map((x) => tree(woods + x, between(90, 100))),
  };
  for (const [name, parts] of Object.entries(shapes)) $(`.${name}`, picture).setAttribute("d", parts.join(""));
  $("circle", picture).setAttribute("cx", between(30, 85));
  $("circle", picture).setAttribute("cy", between(28, 42));
  scene.style.setProperty("--hue", between(185, 280));
  scene.dataset.resort = id;
  scene.replaceChildren(picture);
}
