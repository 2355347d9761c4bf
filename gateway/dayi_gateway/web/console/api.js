import { BASE } from "../dom.js";
import { t } from "./words.js";

const KEY = `dayi key ${BASE}`;

export const key = {
  get: () => localStorage.getItem(KEY),
  set: (value) => (value ? localStorage.setItem(KEY, value) : localStorage.removeItem(KEY)),
};

export class ApiError extends Error {
  constructor(status, body) {
    super(body?.error?.message ?? t("Dayi cannot be reached. Try again in a moment."));
    this.status = status;
  }
}

const signed = () => `Bearer ${key.get().replace(/[^ -~]/g, "?")}`; // A header can hold nothing else.

async function respond(method, path, body, headers = {}) {
  const options = { method, body: body && JSON.stringify(body), headers: { Authorization: signed(), ...headers } };
  const response = await fetch(new URL(`v1/${path}`, BASE), options).catch(() => null);
  if (!response?.ok) throw new ApiError(response?.status, await response?.json().catch(() => null));
  return response;
}

export const call = async (...request) => (await respond(...request)).json();

// Used as a tag, it escapes what goes into the path: at`entries/${id}`.
export const at = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

export function botApi(name) {
  const to = (path) => at`bots/${name}` + (path && `/${path}`);
  return {
    name,
    get: (path = "") => call("GET", to(path)),
    find: (path) => call("GET", to(path)).catch((error) => (error.status === 404 ? null : Promise.reject(error))),
    put: (path, body) => call("PUT", to(path), body),
    post: (path, body) => call("POST", to(path), body),
    delete: (path, etag) => call("DELETE", to(path), undefined, etag && { "If-Match": etag }),
    download: async (path) => (await respond("GET", to(path))).blob(),
    upload: (path, files, onProgress) => upload(to(path), files, onProgress),
    link: (page) => at`#/${name}/` + page,
  };
}

// fetch cannot report how much has been sent.
function upload(path, files, onProgress) {
  const [request, form] = [new XMLHttpRequest(), new FormData()];
  for (const file of files) form.append("file", file, file.name);
  return new Promise((resolve, reject) => {
    request.open("POST", new URL(`v1/${path}`, BASE));
    request.setRequestHeader("Authorization", signed());
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => (request.status === 200 ? resolve(request.response) : reject(new ApiError(request.status, request.response)));
    request.send(form);
  });
}
