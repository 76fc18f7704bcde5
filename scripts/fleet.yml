# Sweeps every host of an inventory in parallel, and fetches the run folders. docs/publishing.md lists the variables.
#
#   mvn package -DskipTests
#   ansible-playbook -i INVENTORY --forks 50 scripts/fleet.yml
#   scripts/clockbench report results/fleet/* --out fleet.html
- name: Measure the clocks
  hosts: all
  strategy: free
  gather_facts: false
  become: false
  vars:
    tarball: "{{ clockbench_tarball | default(query('fileglob', playbook_dir + '/../target/clockbench-*.tar.gz') | first) }}"
    results: "{{ clockbench_results | default(playbook_dir + '/../results/fleet') }}"
    program: "{{ ['bin/clockbench-sweep'] if clockbench_switch | default(true) | bool else ['bin/clockbench', 'run'] }}"
    label: "{{ ['--label', clockbench_label] if clockbench_label is defined else [] }}"
  tasks:
    - name: Make a scratch folder
      ansible.builtin.tempfile:
        state: directory
        prefix: clockbench.
      register: scratch

    - name: Measure, and clean up whatever happens
      block:
        - name: Unpack clockbench
          ansible.builtin.unarchive:
            src: "{{ tarball }}"
            dest: "{{ scratch.path }}"
            extra_opts: [--strip-components=1]

        - name: Measure
          become: "{{ clockbench_become | default(false) }}"
          ansible.builtin.command:
            argv: "{{ program + ['--out', 'run'] + label + clockbench_args | default([]) | map('string') | list }}"
            chdir: "{{ scratch.path }}"
          environment: "{{ {'TMPDIR': scratch.path} | combine(clockbench_environment | default({})) }}"
      always:
        - name: List the results, which a failed run may have too
          ansible.builtin.find:
            paths: "{{ scratch.path }}/run"
            recurse: true
          register: found

        - name: Fetch them, into a folder that no earlier run has
          ansible.builtin.fetch:
            src: "{{ item }}"
            dest: "{{ results }}/{{ inventory_hostname }}{{ scratch.path | splitext | last }}/{{ item | relpath(scratch.path + '/run') }}"
            flat: true
          loop: "{{ found.files | map(attribute='path') | list }}"
          when: found.files | selectattr('path', 'search', '/samples.csv$') | list | length > 0

        - name: Remove the scratch folder
          ansible.builtin.file:
            path: "{{ scratch.path }}"
            state: absent
