// Takes files, and shows what the worker answers. Python writes all the HTML, and escapes it.

/** @import { Progress, Reply, Request } from "./messages.js" */

const SNAPSHOT_LIMIT = 8 << 20; // bytes
const REPORT_ENDING = /\.(trf\w*|txt|tab)$/i;

/** @template {Element} [T=HTMLElement] @param {string} selector @returns {T} */
const find = (selector) => /** @type {T} */ (document.querySelector(selector));

/** @type {HTMLProgressElement} */
const progress = find("#busy progress");
/** @type {File[][]} */
const drops = [];
let worker = startWorker();
/** Ends the wait for the request in hand. @type {((reply: Reply | undefined) => void) | undefined} */
let settle;

function startWorker() {
  // A page opened from a disk can start a module worker only from a data: address.
  const source = `data:text/javascript;base64,${find("#worker").textContent}`;
  const started = new Worker(source, { type: "module" });
  /** @param {MessageEvent<Progress>} event */
  started.onmessage = ({ data }) => Object.assign(progress, { max: data.total, value: data.done });
  started.onerror = (event) => settle?.({ failure: event.message ?? "it could not be started" });
  const earlier = [...drops];
  function sendParts() {
    const scripts = [...document.querySelectorAll("script[data-part]")];
    const parts = scripts.map((script) => [script.getAttribute("data-part"), script.textContent]);
    started.postMessage({ parts: Object.fromEntries(parts), drops: earlier });
  }
  // This script runs before the parts are read, so that the page takes files at once.
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", sendParts);
  else sendParts();
  return started;
}

/** Python cannot be interrupted here, so it is ended, and a new one gets the same files. */
function restart() {
  worker.terminate();
  worker = startWorker();
}

/** The worker's reply; nothing if the request failed, was cancelled, or gave way to another.
 * @param {Request} request */
async function ask(request) {
  settle?.(undefined);
  /** @type {PromiseWithResolvers<Reply | undefined>} */
  const { promise, resolve } = Promise.withResolvers();
  const { port1, port2 } = new MessageChannel();
  settle = resolve;
  port1.onmessage = ({ data }) => resolve(data);
  worker.postMessage(request, [port2]);
  progress.removeAttribute("value");
  find("#problem").hidden = true;
  showBusy(true);
  const reply = await promise;
  if (settle === resolve) showBusy(false);
  if (!reply || !("failure" in reply)) return reply;
  tell(`trfkit stopped: ${reply.failure}. If that happens again, try another browser.`);
  restart();
}

/** @param {boolean} busy */
function showBusy(busy) {
  document.body.ariaBusy = String(busy);
  // An open dialog makes all else inert, and Cancel must stay in reach.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(find("#busy"));
  find("#busy").hidden = !busy;
}

/** @param {string} text */
function tell(text) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  find("#problem span").textContent = text;
  find("#problem a").hidden = !drops.length;
  Object.assign(find("#problem"), { hidden: false }).scrollIntoView();
}

/** Show an address in the main part or in a dialog, or save the file that it gives.
 * @param {string} address @param {string} into */
async function show(address, into) {
  if (into === "view") find("#problem a").setAttribute("href", address);
  const reply = await ask({ address });
  if (reply && "data" in reply) {
    const href = URL.createObjectURL(new Blob([reply.data]));
    Object.assign(document.createElement("a"), { href, download: reply.name }).click();
  } else if (reply && "html" in reply) {
    const place = find(`#${into}`);
    place.innerHTML = reply.html;
    if (into === "view") find("#home").hidden = true;
    place.closest("dialog")?.showModal();
    const start = place.querySelector("[data-asked-for]") ?? place.querySelector("h1, h2");
    /** @type {HTMLElement | null} */ (start)?.focus();
  }
}

function route() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (drops.length && location.hash.length > 1) return show(location.hash, "view");
  find("#view").replaceChildren();
  find("#home").hidden = false;
}

/** @param {string} address @param {string | undefined} into */
function go(address, into) {
  if (into) show(address, into);
  else if (address === location.hash) route();
  else location.hash = address;
}

/** @param {File[]} files */
async function take(files) {
  if (!files.length) return tell("No file was found there. A report ends in .trf, .txt or .tab.");
  /** @type {Map<string, File>} */
  const named = new Map();
  for (const file of files) {
    let name = file.name === "-" ? "(-)" : file.name; // to trfkit, a dash is the standard input
    for (let n = 2; named.has(name); n++) name = file.name.replace(/(\.\w+)?$/, ` (${n})$1`);
    // A file that another program saves again can no longer be read, so keep what it holds now.
    const kept = file.size < SNAPSHOT_LIMIT ? await file.arrayBuffer().catch(() => file) : file;
    named.set(name, new File([kept], name));
  }
  const drop = [...named.values()];
  drops.push(drop);
  find("#problem a").setAttribute("href", "#opened");
  const reply = await ask({ drop });
  if (reply && "address" in reply) go(reply.address, undefined);
}

/** A dropped file, or the reports in and below a dropped folder.
 * @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    return [await new Promise((got) => /** @type {FileSystemFileEntry} */ (entry).file(got))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((got) => reader.readEntries(got, () => got([])));
    if (!some.length) return files;
    for (const each of some.filter((e) => e.isDirectory || REPORT_ENDING.test(e.name))) {
      files.push(...(await filesIn(each)));
    }
  }
}

/** What a button does, by its `data-action`. @type {Record<string, () => void>} */
const actions = {
  open: () => find("#files").click(),
  sample: () => take([new File([find("#sample").textContent ?? ""], "sample.trf")]),
  print: () => print(),
  cancel() {
    settle?.(undefined);
    restart();
    tell("Cancelled. The files are still open.");
  },
};

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const link = /** @type {HTMLAnchorElement | null} */ (target.closest("a[href^='#']"));
  if (link) {
    event.preventDefault();
    go(link.hash, link.dataset.into);
  } else if (target instanceof HTMLDialogElement)
    target.close(); // the backdrop
  else actions[target.closest("[data-action]")?.getAttribute("data-action") ?? ""]?.();
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.view) return;
  event.preventDefault();
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  go(`#${form.dataset.view}?${new URLSearchParams(fields)}`, form.dataset.into);
});

find("#files").addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  take([...(input.files ?? [])]);
  input.value = "";
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", async (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const found = [...(event.dataTransfer?.items ?? [])].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  take((await Promise.all(found)).flat());
});

addEventListener("hashchange", route);
