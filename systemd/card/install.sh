#!/bin/bash
# Installs the program that `companion sdcard` left on this card, and says in log.txt how it went.
set -uo pipefail
export LC_ALL=C.UTF-8
export TMPDIR=/var/tmp # /tmp is in memory, of which a Zero 2 W has too little for pip

CARD=/boot/firmware/table-companion
UNPACKED=/var/cache/table-companion-card
INSTALLED=/opt/table-companion/current
LOG_BYTES=200000
NOT_UNTIL_NEXT_START=3

# Each line is on the card before the next is taken, so the log shows how far a power cut let it get.
keep_log() {
    local line log=$CARD/log.txt
    if [[ -f $log ]] && (($(stat -c %s "$log") > LOG_BYTES)); then mv "$log" "$CARD/log-earlier.txt"; fi
    while IFS= read -r line; do
        line=${line%$'\r'}
        printf '%s\n' "$line"
        printf '%s\n' "$line" >>"$log" && sync "$log"
    done
    return 0
}

# apt takes a list or a download that a power cut has emptied for a whole one.
clear_up_after_power_cut() {
    [[ -d $UNPACKED ]] || return 0
    echo "The last try was cut short, so what it downloaded is fetched again."
    rm -rf "$UNPACKED" /var/lib/apt/lists/*
    apt-get clean
}

unpack() {
    mkdir -p "$UNPACKED" && sync
    tar --extract --gzip --warning=no-timestamp --file "$CARD/program.tar.gz" --directory "$UNPACKED" && return
    echo "FAILED: the program could not be unpacked. Put the card in the laptop, and run the sdcard command again."
    return 1
}

wait_for_network() {
    echo "Waiting for Imager's settings and for the network."
    timeout 300 cloud-init status --wait &>/dev/null
    for _ in {1..30}; do
        if [[ $(hostname -I) == *[0-9]* ]]; then return 0; fi
        sleep 2
    done
    echo "FAILED: there is no network, and installing needs the internet. Plug in a cable, or check the Wi-Fi's"
    echo "name, password and country in Imager. A Zero 2 W or a Pi 3 B can join only a 2.4 GHz network."
    return 1
}

is_clock_synced() { [[ $(timedatectl show --property=NTPSynchronized --value) == yes ]]; }

# A new Pi counts on from the day that its system was built, and would refuse newer certificates and package lists.
set_clock() {
    local written
    for _ in {1..15}; do
        if is_clock_synced; then return 0; fi
        sleep 2
    done
    written=$(stat -c %Y "$UNPACKED/pyproject.toml")
    if (($(date +%s) < written)); then
        echo "No time server answers, so the clock is set to when the card was written: $(date --set="@$written")."
    fi
}

run_installer() {
    local options=(--quiet) part
    if [[ -f $CARD/first-code.txt ]]; then options+=(--join-code "$(tr -cd 'A-Za-z0-9' <"$CARD/first-code.txt")"); fi
    for part in display smart-dice; do
        if [[ -f $CARD/$part.txt ]]; then options+=("--$part" "$(tr -cd 'a-z0-9' <"$CARD/$part.txt")"); fi
    done
    "$UNPACKED/systemd/install" "${options[@]}" </dev/null && return
    echo "FAILED: the lines above say why."
    return 1
}

install_from_card() {
    local status=$NOT_UNTIL_NEXT_START next="the next time that the Pi starts"
    printf '\n==== Installing from the card, at %s by the Pi'\''s clock\n' "$(date '+%F %R')"
    clear_up_after_power_cut
    if unpack; then
        # An upgrade that kept trying would keep interrupting the game.
        [[ -e $INSTALLED ]] || status=1 next="in a minute, up to 30 times, and whenever the Pi starts"
        if wait_for_network && set_clock && run_installer; then status=0; fi
    fi
    rm -rf "$UNPACKED"
    if ((status == 0)); then
        rm -f "$CARD/first-code.txt" "$CARD/display.txt" "$CARD/smart-dice.txt" "$CARD/program.tar.gz"
        echo "DONE: the table is running. The Pi is $(hostname).local, or $(hostname -I | cut -d' ' -f1) on this network."
    else
        if systemctl --quiet is-active companion.service; then echo "The table is running, with all its plays."; fi
        echo "It is tried again $next."
    fi
    sync
    return $status
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then install_from_card 2>&1 | keep_log; fi # tests source it
