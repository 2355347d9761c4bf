// A WebSocket that opens again when it drops, and then asks again what has not been answered.
const SILENCE_MS = 70_000; // Longer than any reply takes, so the connection has died without a word.
const TOO_LARGE = 1009;

export function connect(url, unanswered, { onReply, onState }) {
  let socket, watchdog, failures = 0;

  function transmit(question) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(question));
    watchdog ??= setTimeout(reopen, SILENCE_MS);
  }

  function receive({ data }) {
    const reply = JSON.parse(data);
    const place = unanswered.findIndex(({ ref }) => ref === reply.ref);
    clearTimeout(watchdog);
    watchdog = unanswered.length > 1 ? setTimeout(reopen, SILENCE_MS) : undefined;
    if (place < 0) return;
    if (reply.error?.code === "overloaded") return setTimeout(transmit, 1000 + 2000 * Math.random(), unanswered[place]);
    unanswered.splice(place, 1);
    onReply(reply);
  }

  function open() {
    socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.onmessage = receive;
    socket.onclose = reopen;
    socket.onopen = () => {
      failures = 0;
      onState(true);
      unanswered.forEach(transmit);
    };
  }

  function reopen(event) {
    if (event?.code === TOO_LARGE) unanswered.shift();
    watchdog = void clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    onState(false);
    setTimeout(open, Math.min(5000, 500 * 2 ** failures++) * (0.5 + Math.random()));
  }

  open();
  return (question) => {
    unanswered.push(question);
    transmit(question);
  };
}
