import json
import subprocess
import sys
import textwrap

PRIVATE = ("dana@example.net", "s3cret", "bike storage")


def logged(code):
    start = "import logging, threading, warnings; from clara.app import logs; logs.start()\n"
    words = "words = ' '.join(__import__('sys').argv[1:])\n"
    command = [sys.executable, "-c", start + words + textwrap.dedent(code), *PRIVATE]
    stderr = subprocess.run(command, capture_output=True, text=True).stderr
    assert not any(word in stderr for word in PRIVATE)
    return [json.loads(line) for line in stderr.splitlines()]


def test_a_record_is_one_json_line_with_its_ids():
    (line,) = logged("logging.getLogger('clara.loop.turn').info('turn', extra={'wake': 7})")
    assert line.pop("at").endswith("+00:00")
    assert line == {"level": "info", "logger": "clara.loop.turn", "event": "turn", "wake": 7}


def test_a_librarys_words_never_reach_the_log():
    lines = logged("""
        import huggingface_hub.utils.logging
        logging.getLogger('waitress').error('Exception while serving /sign-in/' + words)
        logging.getLogger('urllib3').warning('Retrying %s', words, extra={'url': words})
        logging.getLogger('huggingface_hub.file_download').warning(words)
        logging.getLogger('imapclient').info(words)
        warnings.warn(words)
    """)
    assert [line["logger"] for line in lines] == ["waitress", "urllib3", "huggingface_hub.file_download", "py.warnings"]


def test_an_exception_is_logged_by_its_type_and_place_alone():
    lines = logged("""
        def fail():
            raise OSError(28, words)
        try:
            fail()
        except OSError:
            logging.getLogger('clara').exception('failed')
        thread = threading.Thread(target=fail)
        thread.start()
        thread.join()
        fail()
    """)
    assert [(line["error"], line["code"], line["frames"][-1]) for line in lines] == [("OSError", 28, "<string>:5")] * 3


def test_an_address_or_a_link_in_claras_own_record_is_blanked():
    (line,) = logged("logging.getLogger('clara').info('to %s at %s', words.split()[0], 'http://x/' + words.split()[1])")
    assert line["event"] == "to … at …"
