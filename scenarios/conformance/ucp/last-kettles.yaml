name: The last three kettles are not sold as two lines of two
needs: [mock]
steps:
  - ucp.split: iron-kettle
    expect: { $.found: true }
