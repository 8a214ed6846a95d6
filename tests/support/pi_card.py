"""A boot folder laid out as Raspberry Pi Imager 2 leaves Raspberry Pi OS Lite, with made-up settings."""

INSTANCE = "rpi-imager-1790000000000"
PASSWORD_HASH, WIFI_KEY = "$y$j9T$madeUpSalt$madeUpHashOfNoPassword", "5ec2e7" * 10 + "abcd"
COMMAND_LINE = "console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 fsck.repair=yes rootwait resize"
USER_DATA = f"""#cloud-config
manage_resolv_conf: false
hostname: table
manage_etc_hosts: true
packages:
- avahi-daemon
timezone: Europe/London
users:
- name: ann
  groups: users,adm,sudo
  shell: /bin/bash
  lock_passwd: false
  passwd: "{PASSWORD_HASH}"
  ssh_authorized_keys:
    - ssh-ed25519 KEY
  sudo: ALL=(ALL) NOPASSWD:ALL
ssh_pwauth: false
runcmd:
  - [ systemctl, enable, --now, ssh ]
"""
WIRED = "network:\n  version: 2\n  ethernets:\n    eth0:\n      dhcp4: true\n      optional: true\n"
WIFI = f"""  wifis:
    wlan0:
      dhcp4: true
      access-points:
        "Café":
          password: "{WIFI_KEY}"
"""
CUSTOMISED = {
    "cmdline.txt": f"{COMMAND_LINE} ds=nocloud;i={INSTANCE} cfg80211.ieee80211_regdom=GB",
    "user-data": USER_DATA,
    "meta-data": f"instance-id: {INSTANCE}\n",
    "network-config": WIRED + WIFI,
}
UNCUSTOMISED = {
    "config.txt": "arm_64bit=1\n",
    "kernel8.img": "",
    "kernel_2712.img": "",
    "cmdline.txt": f"{COMMAND_LINE}\n",
    "user-data": "#cloud-config\n\n#hostname: example\n",
    "meta-data": "dsmode: local\ninstance_id: rpios-image\n",
    "network-config": "#network:\n#  version: 2\n",
}


def write_boot_folder(folder, settings=CUSTOMISED):
    folder.mkdir(parents=True)
    for name, text in (UNCUSTOMISED | settings).items():
        (folder / name).write_bytes(text.encode())
    return folder


def start_once(folder):
    """What a Pi's first start changes in the folder."""
    line = folder / "cmdline.txt"
    line.write_bytes(line.read_bytes().replace(b" resize", b""))
