const field = document.querySelector("input");
const plain = (text) => text.normalize("NFKD").replace(/\p{M}|['’]/gu, "").toLowerCase();
const players = [...document.querySelectorAll(".found li")].map((item) => ({
  item,
  // The name as it is written, and in plain Latin letters.
  text: `${plain(item.textContent)} ${item.dataset.words}`,
}));
field.addEventListener("input", () => {
  const words = plain(field.value).split(/[\s,.-]+/);
  for (const { item, text } of players) item.hidden = !words.every((word) => text.includes(word));
  document.querySelector("#nobody").hidden = players.some(({ item }) => !item.hidden);
});
field.parentElement.hidden = false;
