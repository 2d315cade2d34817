// The server's news, in the parts that it publishes, and the way to ask it for something.

const parts = {};
let seen = 0, lastRequest = Promise.resolve();

// Two answers may cross on the way, and the older must not undo the newer.
function take(news) {
  if (news.version <= seen) return;
  seen = news.version;
  Object.assign(parts, news.parts);
  show(news.parts);
}

function tell(text) {
  fill(byId("notice"), text).hidden = !text;
  if (text) byId("notice").scrollIntoView({ block: "nearest" });
}

// One at a time, so that quick keys arrive in order. It gives whether the server agreed.
function act(action, details = {}) {
  lastRequest = lastRequest.then(async () => {
    tell(null);
    const news = await post("act", { action, seen, ...details }).catch((error) => tell(error.message));
    if (news) take(news);
    return Boolean(news);
  });
  return lastRequest;
}

async function listen() {
  for (let isCutOff = false; ; ) {
    const news = await post("news", { seen }).catch((error) => tell(error.message));
    if (news && isCutOff) tell(null);
    if (news) take(news);
    else await new Promise((resolve) => setTimeout(resolve, 3000));
    isCutOff = !news;
  }
}
