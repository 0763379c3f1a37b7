"""Counts the sounds and buzzes of a page, in its `heard`. The test must be marked `lively`."""

from tests.support.waiting import settled

LISTEN = """window.heard = { sounds: 0, buzzes: 0 };
    navigator.vibrate = () => heard.buzzes++;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (at) {
        if (this.context instanceof AudioContext && this.buffer.getChannelData(0).some(Boolean))
            heard.sounds++;
        start.call(this, at);
    };
    const render = OfflineAudioContext.prototype.startRendering;
    OfflineAudioContext.prototype.startRendering = function () {
        return (window.renders ??= [])[renders.length] = render.call(this);
    };
    window.AudioContext = class extends AudioContext { constructor() { window.audio = super(); } };"""


def wait_until_audible(page):
    """The page makes its sounds after the first press."""
    page.wait_for_function("() => audio.state === 'running'")
    settled(page, "() => Promise.all(renders).then(() => null)")
