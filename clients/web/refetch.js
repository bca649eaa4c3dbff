// For a page that keeps itself up to date by fetching itself again.

const INTERVAL_MS = 5000;
const TIMEOUT_MS = 20000;

/** @returns {Promise<Document>} */
async function fetchPage() {
  const controller = new AbortController();

  setTimeout(() => controller.abort(), TIMEOUT_MS);
  const response = await fetch(location.href, { signal: controller.signal });

  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * @param {(page: Document) => void} update Takes each fresh copy.
 * @param {() => boolean} isWanted Asked before each fetch.
 * @returns {Promise<void>}
 */
export async function refetchPage(update, isWanted = () => true) {
  for (;;) {
    await new Promise(resolve => setTimeout(resolve, INTERVAL_MS));
    if (isWanted()) {
      await fetchPage().then(update).catch(() => {}); // The server may be restarting.
    }
  }
}
