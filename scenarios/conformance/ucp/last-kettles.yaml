name: The last three kettles are not sold as ten lines of one
needs: [mock]
steps:
  - ucp.split: iron-kettle
    expect: { $.found: true }
